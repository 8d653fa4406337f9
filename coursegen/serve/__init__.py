"""The preview server: it builds into the cache, watches the sources and reloads pages."""
