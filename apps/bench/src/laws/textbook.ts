/**
 * Forms from physics textbooks. `K` stands for a constant and `^{n}` for an exponent, and each is altered anew for every run.
 * A variable lies between 1 and 5, unless it is given another range.
 */
export interface Textbook {
  name: string;
  form: string;
  ranges?: Record<string, [number, number]>;
}

const SLOW = { v: [1, 2], c: [5, 10] } satisfies Textbook['ranges'];
const ACUTE = { t: [0.3, 1.2] } satisfies Textbook['ranges'];

/** The search was tuned on these. */
export const TUNING: Textbook[] = [
  { name: 'gravity', form: 'K*m*n/r^{2}' },
  { name: 'pendulum', form: 'K*l^{0.5}/g^{0.5}' },
  { name: 'ideal gas', form: 'K*n*T^{1}/V^{1}' },
  { name: 'Larmor power', form: 'K*q^{2}*a^{2}/(e*c^{3})' },
  { name: 'pipe flow', form: 'K*p*r^{4}/(u*l^{1})' },
  { name: 'Bohr energy', form: '-K*m*q^{4}/(e^{2}*h^{2}*n^{2})' },
  { name: 'distance fallen', form: 'K*u*t^{1} + K*a*t^{2}' },
  { name: 'kinetic energy', form: 'K*m*(u^{2} + v^{2} + w^{2})' },
  { name: 'potential difference', form: 'K*m*n*(1/r^{1} - 1/s^{1})' },
  { name: 'relativistic mass', form: 'K*m/(1 - K*(v/c)^{2})^{0.5}', ranges: SLOW },
  { name: 'parallel resistors', form: 'K/(1/a^{1} + K/b^{1})' },
  { name: 'centre of mass', form: '(m*r + K*n*s)/(m + K*n)' },
  { name: 'velocity addition', form: '(u + v)/(1 + K*u*v/c^{2})' },
  { name: 'barometric', form: 'K*n*exp(-0.3*K*m*x^{1}/T)' },
  { name: 'Planck oscillator', form: 'K*w/(exp(K*w^{1}/T) - 1)' },
  { name: 'Gaussian', form: 'K*exp(-0.5*K*(x/s)^{2})/s', ranges: { x: [1, 3], s: [1, 3] } },
  { name: 'isothermal work', form: 'K*n*T^{1}*log(b/a)' },
  { name: 'magnetisation', form: 'K*n*m*tanh(0.3*K*m*B^{1}/T)' },
  { name: 'torque', form: 'K*r^{1}*F*sin(K*t)' },
  { name: 'Lorentz force', form: 'q*(K*E + K*B*v^{1}*sin(t))' },
  { name: 'interference', form: 'a + b + 2*K*(a*b)^{0.5}*cos(K*d)' },
  { name: 'driven oscillator', form: 'K*q*E/(m*(a^{2} - w^{2}))', ranges: { a: [4, 7], w: [1, 2] } },
  { name: 'distance in a plane', form: 'K*((a - b)^2 + K*(x - y)^2)^{0.5}' },
  { name: 'refraction', form: 'asin(0.6*K*n*sin(t))', ranges: { n: [0.2, 0.9] } },
  { name: 'damped spring', form: 'K*A*exp(-0.2*K*t^{1})*cos(K*w*t)', ranges: { w: [1, 2] } },
  { name: 'van der Waals', form: 'K*T/(V - 0.3*K) - K*a/V^{2}' },
];

/** The search was not tuned on these. */
export const REPORTING: Textbook[] = [
  { name: 'Coulomb field', form: 'K*q^{1}/(e*r^{2})' },
  { name: 'radiated power', form: 'K*e*A*T^{4}' },
  { name: 'drag', form: 'K*p*v^{2}*A*C' },
  { name: 'escape speed', form: 'K*M^{0.5}/r^{0.5}' },
  { name: 'beam deflection', form: 'K*F*L^{3}/(E*w*h^{3})' },
  { name: 'plasma frequency', form: 'K*q*n^{0.5}/(e*m)^{0.5}' },
  { name: 'Rayleigh scattering', form: 'K*I*a^{2}/(l^{4}*r^{2})' },
  { name: 'diffusion', form: 'K*T^{1}/(u*r^{1})' },
  { name: 'speed of sound', form: 'K*(g*p/d)^{0.5}' },
  { name: 'Fermi energy', form: 'K*h^{2}*n^{0.67}/m' },
  { name: 'capacitor energy', form: 'K*C*V^{2}' },
  { name: 'solenoid', form: 'K*u*N^{2}*A/l^{1}' },
  { name: 'Bernoulli', form: 'p + K*d*v^{2} + K*d*h^{1}' },
  { name: 'spring energy', form: 'K*m*v^{2} + K*k*x^{2}' },
  { name: 'Lennard-Jones', form: 'K*e*((s/r)^{6} - K*(s/r)^{3})', ranges: { s: [1, 2], r: [1, 2] } },
  { name: 'heat conduction', form: 'K*k*A^{1}*(a - K*b)/d^{1}' },
  { name: 'Rydberg', form: 'K*Z^{2}*(1/n^{2} - 1/m^{2})' },
  { name: 'Doppler', form: 'K*w/(1 - K*(v/c)^{1})', ranges: SLOW },
  { name: 'relativistic momentum', form: 'K*m*v/(1 - K*(v/c)^{2})^{0.5}', ranges: SLOW },
  { name: 'total energy', form: '(K*p^{2}*c^{2} + K*m^{2}*c^{4})^{0.5}' },
  { name: 'impedance', form: '(R^{2} + K*(w*L)^{2})^{0.5}' },
  { name: 'field on a ring axis', form: 'K*q*x/(x^{2} + K*a^{2})^{1.5}' },
  { name: 'voltage divider', form: 'K*V*a^{1}/(a^{1} + K*b)' },
  { name: 'Arrhenius', form: 'K*A*T^{0.5}*exp(-K*E/T^{1})' },
  { name: 'charging capacitor', form: 'K*V*(1 - exp(-K*t^{1}/(R*C)))' },
  { name: 'diode', form: 'K*I*(exp(0.3*K*V^{1}/T) - 1)' },
  { name: 'Fermi-Dirac', form: 'K/(exp(K*(E - m)/T^{1}) + 1)' },
  { name: 'Yukawa', form: 'K*g^{2}*exp(-0.2*K*m*r)/r^{1}' },
  { name: 'rocket', form: 'K*v^{1}*log(1 + K*f/m^{1})' },
  { name: 'water waves', form: '(K*g*k*tanh(0.2*K*k*h))^{0.5}' },
  { name: 'projectile range', form: 'K*v^{2}*sin(2*K*t)/g^{1}', ranges: ACUTE },
  { name: 'dipole potential', form: 'K*p*cos(K*t)/(e*r^{2})' },
  { name: 'Malus', form: 'K*I^{1}*cos(K*t)^2' },
  { name: 'Compton', form: 'E/(1 + K*E^{1}*(1 - cos(t))/m)' },
  { name: 'orbit', form: 'K*p^{1}/(1 + 0.6*K*e*cos(t))', ranges: { e: [0.1, 0.8] } },
  { name: 'Rutherford', form: 'K*Z^{2}/(E^{2}*sin(0.5*t)^{4})', ranges: { t: [1, 3] } },
  { name: 'single slit', form: 'K*I*(sin(K*a/l)/(a/l))^2' },
  { name: 'resonance', form: 'K*F/((a^2 - w^2)^2 + K*(g*w)^{2})^{0.5}' },
  { name: 'law of cosines', form: '(a^2 + b^2 - 1.4*K*a*b*cos(t))^{0.5}' },
  { name: 'incline', form: 'K*g^{1}*(sin(t) - K*u*cos(t))', ranges: { ...ACUTE, u: [0.1, 0.6] } },
];
