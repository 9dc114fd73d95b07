"""The report: what was tested, what was found, what it assumes, and a manifest to replay it by."""
