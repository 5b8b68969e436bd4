# One folder for each element with an outside dependency.
