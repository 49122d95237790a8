//! The picker against a selection scan, on lists of random scores that no branch predictor can learn.

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use tabiya::internals::cpu::Cpu;
use tabiya::internals::search::ordering::picker::{Key, Picker};
use tabiya::with_tier;

/// Scores in one pass over all lists.
const SCORES: usize = 140_000;

/// The textbook way: find the best of what is left, and swap it and its move to the front.
fn selection_scan(moves: &mut [u16], scores: &mut [i32], picks: usize) {
    for first in 0..picks {
        let mut best = first;
        for place in first + 1..scores.len() {
            if scores[place] > scores[best] {
                best = place;
            }
        }
        scores.swap(first, best);
        moves.swap(first, best);
        black_box(moves[first]);
    }
}

fn packed_maximum<K: Key>(
    group: &mut BenchmarkGroup<WallTime>,
    cpu: Cpu,
    scores: &[i32],
    len: usize,
    picks: usize,
) {
    let scores: Vec<K> = scores.iter().map(|&score| K::wrap(score)).collect();
    let moves = vec![0u16; scores.len()];
    group.bench_function(format!("{}-{}", cpu.name(), 8 * size_of::<K>()), |bencher| {
        bencher.iter(|| {
            with_tier!(cpu, |tier| for (moves, scores) in
                moves.chunks_exact(len).zip(scores.chunks_exact(len))
            {
                let mut picker = Picker::default();
                for _ in 0..picks {
                    if let Some(index) = picker.next(tier, scores) {
                        black_box(moves[index]);
                    }
                }
            })
        });
    });
}

fn picking(criterion: &mut Criterion) {
    let mut random = fastrand::Rng::with_seed(1);
    let scores: Vec<i32> = (0..SCORES).map(|_| random.i32(i16::MIN_SCORE..=i16::MAX_SCORE)).collect();
    for (len, picks) in black_box([(35, 1), (35, 3), (35, 35), (4, 4)]) {
        let mut group = criterion.benchmark_group(format!("{picks}-of-{len}"));
        group.throughput(Throughput::Elements((SCORES / len) as u64));
        group.bench_function("scan", |bencher| {
            let scan_all = |(moves, scores): &mut (Vec<u16>, Vec<i32>)| {
                for (moves, scores) in moves.chunks_exact_mut(len).zip(scores.chunks_exact_mut(len)) {
                    selection_scan(moves, scores, picks);
                }
            };
            bencher.iter_batched_ref(|| (vec![1; SCORES], scores.clone()), scan_all, BatchSize::PerIteration);
        });
        for cpu in ["scalar", "sse2", "avx2", "avx512"].into_iter().filter_map(Cpu::named) {
            packed_maximum::<i16>(&mut group, cpu, &scores, len, picks);
            packed_maximum::<i32>(&mut group, cpu, &scores, len, picks);
        }
    }
}

criterion_group!(benches, picking);
criterion_main!(benches);
