"""A worker's side of a job: the claim, the run and the landing."""
