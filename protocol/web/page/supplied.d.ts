// What bundle.js supplies.

declare const NOTICES: string;
