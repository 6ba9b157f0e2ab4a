"""The pages, rendered on the server. They need no script, and each has its own address."""
