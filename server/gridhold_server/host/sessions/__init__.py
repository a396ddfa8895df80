"""Who is connected, how they log in, and how their characters get into zones and out again."""
