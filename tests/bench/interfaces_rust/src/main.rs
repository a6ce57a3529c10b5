//! With only a text file as its argument, the Rust side of interfaces.cpp. With more, that of interfaces_c.c.

use std::error::Error;
use std::ffi::c_long;
use std::ops::Range;

extern "C" {
    fn clock() -> c_long;
}

fn get_cpu_seconds() -> f64 {
    // SAFETY: it takes nothing. POSIX fixes its unit at a microsecond.
    unsafe { clock() as f64 / 1e6 }
}

/// Returns the minimum CPU seconds of one call of `run`, and its result.
fn measure_calls(repeat_count: u32, mut run: impl FnMut() -> whom::Result<u64>) -> whom::Result<(f64, u64)> {
    let (mut min_seconds, mut result) = (f64::MAX, 0);
    for _ in 0..5 {
        let start = get_cpu_seconds();
        for _ in 0..repeat_count {
            result = run()?;
        }
        min_seconds = min_seconds.min((get_cpu_seconds() - start) / f64::from(repeat_count));
    }
    Ok((min_seconds, result))
}

fn split_paragraphs(text: &str) -> Vec<Range<usize>> {
    let mut end = 0;
    text.split_inclusive("\n\n")
        .map(|paragraph| {
            end += paragraph.len();
            end - paragraph.len()..end
        })
        .collect()
}

fn measure_untracked_links(text: &str) -> whom::Result<()> {
    let mut resolver = whom::Resolver::new();
    let (seconds, sum) = measure_calls(1, || {
        Ok(resolver.resolve(text).map(|link| link.antecedents().map(|phrase| phrase.range().start).sum::<u64>()).sum())
    })?;
    println!("rust_seconds {seconds}\nrust_sum {sum}");
    Ok(())
}

fn measure_operation(name: &str, text: &str, model: whom::Model, repeat_count: u32) -> whom::Result<()> {
    let paragraphs = split_paragraphs(text);
    let mut resolver = whom::Resolver::with_model(model, whom::Capacities::default())?;
    // Links get entities, and chunks full names, only with a tracker. The other operations make their own.
    if matches!(name, "resolve" | "chunks") {
        resolver.track_entities(text.len().min(u16::MAX.into()), None)?;
    }
    let (seconds, count) = measure_calls(repeat_count, || {
        Ok(match name {
            "resolve" => resolver.resolve(text).count(),
            "quotes" => resolver.quotes(text)?.len(),
            "network" => resolver.network(text)?.edges.len(),
            "chunks" => resolver.rewrite_chunks(text, &paragraphs, None)?.iter().map(String::len).sum(),
            _ => panic!("unknown operation {name}"),
        } as u64)
    })?;
    println!("{name}_seconds {seconds}\n{name}_count {count}");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let text = std::fs::read_to_string(arguments.first().ok_or("expected a text file as the first argument")?)?;
    let [_, model_name, repeats, names @ ..] = arguments.as_slice() else {
        return Ok(measure_untracked_links(&text)?);
    };
    let model_bytes = if model_name == "small" { None } else { Some(std::fs::read(model_name)?) };
    let model = model_bytes.as_deref().map_or(Ok(whom::Model::default()), whom::Model::load)?;
    for name in names {
        measure_operation(name, &text, model, repeats.parse()?)?;
    }
    Ok(())
}
