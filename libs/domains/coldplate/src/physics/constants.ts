export const METRES_A_MM = 1e-3;

export const POWER_W = 200;
export const INLET_C = 30;
/** One litre a minute, in m³/s. */
export const FLOW = 1e-3 / 60;

/** In SI units. */
export const WATER = {
  density: 992,
  heatCapacity: 4178,
  viscosity: 0.00065,
  conductivity: 0.63,
  prandtl: 4.3,
};

/** The watts that warm the stream by one kelvin. */
export const CAPACITY_RATE = WATER.density * FLOW * WATER.heatCapacity;

export const MATERIALS = {
  copper: { conductivity: 400, density: 8960 },
  aluminium: { conductivity: 200, density: 2700 },
};
