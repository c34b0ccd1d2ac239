//! Times the encoder alone, for `bench/encoder.py`. Each line of standard input is one window's ids.

use std::time::Instant;

use crossread_encoder::Labeller;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let lines = std::io::stdin().lines();
    let windows =
        lines.map(|line| Ok(serde_json::from_str(&line?)?)).collect::<Result<Vec<Vec<u16>>, std::io::Error>>()?;
    let labeller = Labeller::builtin();
    // The first window packs the weights.
    let first = windows.first().map(|ids| labeller.encode(ids));
    let started = Instant::now();
    windows.iter().for_each(|ids| drop(std::hint::black_box(labeller.encode(ids))));
    println!("{}", serde_json::json!({"seconds": started.elapsed().as_secs_f64(), "first": first}));
    Ok(())
}
