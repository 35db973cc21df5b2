"""Other projects' engines. They give finished entries, in which numbers and names are found again afterwards."""
