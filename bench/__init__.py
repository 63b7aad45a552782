"""Times quern against the fastest other tools that give the same answer."""
