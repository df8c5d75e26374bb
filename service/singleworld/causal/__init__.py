"""The mathematics. It works on numbered nodes, and knows nothing of requests or files."""
