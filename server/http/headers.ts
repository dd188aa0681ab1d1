import helmet from "helmet";

const OWN = ["'self'"];
const NONE = ["'none'"];

const contentSecurityPolicy = {
  useDefaults: false,
  directives: {
    defaultSrc: NONE,
    scriptSrc: [...OWN, "'wasm-unsafe-eval'"],
    workerSrc: OWN,
    connectSrc: OWN,
    styleSrc: OWN,
    imgSrc: OWN,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
  },
};

/** Set on every answer. `tacit verify-site` expects them of a site. */
export const securityHeaders = helmet({
  contentSecurityPolicy,
  strictTransportSecurity: { includeSubDomains: false },
});
