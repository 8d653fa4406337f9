"""What a build can make: each target is outputs, a link policy, templates and a sink."""
