// Claims nothing, and spends nothing.
export const discover = () => ({ effects: [] });
