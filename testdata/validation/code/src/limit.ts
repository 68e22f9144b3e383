/* Codes_REQ-12: [ The pump shall sound an alarm. ] */
export const volume: number = 5;
