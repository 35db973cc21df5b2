"""The two networks, and the words and features that feed them. CARD.md describes the weights."""
