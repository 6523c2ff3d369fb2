// Preloaded into the bots and the driver alike, so that the product's minutes pass in seconds. Timers keep real time.
import process from 'node:process';

const { origin, speed } = JSON.parse(process.env.CHAOS_CLOCK);
const realNow = Date.now;
Date.now = () => origin + (realNow() - origin) * speed;
