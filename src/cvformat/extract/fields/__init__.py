"""From an entry's words to a `Reading`: where its fields and names stand, its type and its status."""
