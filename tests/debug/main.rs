//! Descriptions, diagrams, the recorder and the probe.

mod causes;
mod diagrams;
mod errors;
mod flickers;
mod interruptions;
mod memory;
mod probe;
mod recorder;
mod shape;
mod tracer;
mod world;
