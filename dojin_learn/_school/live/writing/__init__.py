"""The editor on the teacher's page. No code of a lesson is run."""
