"""From a `Reading` to a `Work`."""
