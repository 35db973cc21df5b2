"""Labels for cells and words, aligned from the values that the labelled CVs come with."""
