"""A module for each way to make an asset, with `make(source, **options)`. See `assets.store`."""
