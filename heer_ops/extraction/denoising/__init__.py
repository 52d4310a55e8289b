"""Each takes the training bags, and gives them back without the sentences that state nothing."""
