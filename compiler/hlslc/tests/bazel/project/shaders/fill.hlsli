struct Cell { uint age; };
