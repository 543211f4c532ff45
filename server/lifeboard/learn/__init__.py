"""What a student can be asked, and how an answer is judged. It works on a Board, and knows nothing of rooms."""
