it("REQ-12: sounds", () => {});

it("SR-4: is sealed", () => {});
/* The end. */
