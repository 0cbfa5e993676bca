// A lines adapter for skillconform: one JSON request in, one JSON answer out.
import { createInterface } from "node:readline";

// Only answers may reach the real stdout. Whatever the host prints goes to stderr.
const answer = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

// Change this import and the call below to your host's own entry point. It takes
// a prompt and returns the text for the model, or nothing on a miss.
const { retrieve } = await import("./my-agent.mjs");

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const text = await retrieve(request.prompt, { cwd: request.cwd, sessionId: request.session_id });
  const output = { hookSpecificOutput: { hookEventName: "UserPromptSubmit", additionalContext: text } };
  answer(JSON.stringify(text ? output : {}) + "\n");
}
process.exit(0);
