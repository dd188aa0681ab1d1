pub mod fixture;
mod journeys;
