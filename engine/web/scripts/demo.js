import { serve } from "./serve.js";

const { origin } = await serve(Number(process.env.PORT ?? 0));
console.log(`The demo is at ${origin}/demo/`);
