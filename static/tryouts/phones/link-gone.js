import { forgetLink } from "../storage.js";

forgetLink(location.pathname);
