"""The Threshold tab: from costs and limits to a threshold that can be deployed."""
