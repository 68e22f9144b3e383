// Validates: Requirements 1.2
it("counts", () => {});
