"""From scores to ratings. Players, evaluators and criteria are whole numbers here, and nothing imports Django."""
