"""The lessons of `course/`, for every host. Importing `course` itself needs a notebook's packages."""
