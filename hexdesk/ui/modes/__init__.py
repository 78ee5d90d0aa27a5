"""Design, Plan and Play."""
