// Requirements: 1.1
export const bolus = 1;
