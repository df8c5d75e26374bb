"""What is kept: models, their versions and their hash-chained history."""
