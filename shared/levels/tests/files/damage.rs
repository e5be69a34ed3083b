//! Files that are damaged at random, from a fixed seed.

use grid_games_levels::Collection;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const SAMPLES: [&str; 3] = [
    "; Set\n\nOne\n  ####\n###.-#\n#@$*b.#\n-\n2(3#)|\n\
     Title: é\nComment:\n#@#\nComment-End:\n\t#+$#",
    "<?xml version='1.0'?><!DOCTYPE a><a><Title>&amp;é</Title>\
     <Level Id='&#49;'><L> #@$.#</L><L/></Level></a>",
    "[[[[76,55],[22,0,27]],[[76,1],[87]]],\n[[[0]]]]",
];

const PIECES: [&str; 24] = [
    "#", "@", "$", "*", " ", "\t", "\n", "|", "(", ")", "0", "99", "[", "]", ",", "<", ">", "</a>",
    "&", ";", "é", "\u{a0}", "\u{feff}", "Comment:",
];

#[test]
fn no_damage_to_a_file_makes_its_reader_panic() {
    let dice = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for sample in SAMPLES {
        let mut played = 0;
        let mut faulty = 0;
        for _ in 0..3000 {
            let mut bytes = sample.as_bytes().to_vec();
            for _ in 0..dice.random_range(1..5) {
                let start = dice.random_range(0..=bytes.len());
                let end = (start + dice.random_range(0..4)).min(bytes.len());
                bytes.splice(start..end, PIECES.choose(dice).unwrap().bytes());
            }
            let Ok(collection) = Collection::parse(&String::from_utf8_lossy(&bytes)) else {
                faulty += 1;
                continue;
            };
            for level in collection.levels {
                match level.map() {
                    Ok(_) => played += 1,
                    Err(_) => faulty += 1,
                }
            }
        }
        assert!(
            played > 10 && faulty > 10,
            "{played} and {faulty} of {sample}"
        );
    }
}
