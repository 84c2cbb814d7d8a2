// The whole source of libraries that matter only for their names and for what they need.
