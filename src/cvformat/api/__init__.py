"""The public functions. `cvformat` itself lists what is promised."""
