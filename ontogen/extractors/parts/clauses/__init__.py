"""Reads the verb, the obligation, the actor and the object of one clause."""
