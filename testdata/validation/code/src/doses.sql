CREATE TABLE doses (amount int); -- Implements: REQ-1
