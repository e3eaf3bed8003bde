// The thesaurus holds the synonyms that players use in any game. A book's own words belong in its headings' aliases.

import { stemOf, wordsOf } from "./words.js";

/** Phrases on a line mean the same. Those after ">" are where to look next, and do not lead back. */
const LINES = `
  make, create, build, creation, roll up, generate, design, invent > new
  character, pc, hero, fighter
  start, begin, initial, first level > new
  pregen, premade, ready made, sample, example
  npc, monster, creature, enemy, foe, opponent, adversary, bad guy > target
  gm, dm, game master, dungeon master, referee, warden
  race, species, ancestry, heritage
  class, archetype, profession, career > type, background
  stat, attribute, characteristic, ability score, trait
  xp, exp, experience
  ally, friend, teammate, companion, party member
  hire, hireling, henchman, retainer, mercenary
  level up, advance, advancement, growth > experience, raise
  raise, improve, increase, upgrade, boost
  reduce, lower, decrease, lessen > negate
  learn, gain, earn, acquire, obtain
  cost, price, buy, purchase, pay, spend, afford, expensive
  money, cash, currency, coin, gold
  gear, equipment, item, stuff > weapon
  magic item, relic, artifact, artefact
  food, rations, hunger, hungry, starve > deprivation
  carry, encumbrance, lift, haul > weight, inventory
  feat, perk, merit, talent > advantage
  flaw, drawback, weakness, disadvantage
  hp, hit points, health, hits, life
  heal, cure, first aid, medicine, regenerate > recover
  recover, regain, restore, recharge, refill, get back, replenish > rest, heal
  rest, sleep, camp
  die, dying, death, dead, kill, killed > zero hit points, zero hits, unconscious
  unconscious, knocked out, knock out, ko, pass out, black out, faint, collapse > zero hit points, stun
  revive, resurrect, resurrection, respawn, raise dead, back to life, bring back
  damage, harm, hurt, wound, injury
  stun, daze, paralyze, freeze, immobilize
  poison, venom, toxin > disease
  tired, exhausted, exhaustion, fatigue
  attack, hit, strike, swing > to hit
  shoot, fire, shot > ranged, attack, blast
  punch, kick, fist, unarmed, brawl, bare hands, martial arts > melee
  melee, close combat, hand to hand
  dual wield, two weapons, off hand
  fight, combat, battle, encounter
  dodge, evade, avoid, duck, out of the way > defend
  block, parry, deflect, stop > defend, shield
  defend, defense, defensive, guard, protect, protection > dodge, armor
  armor, damage reduction, soak > defense, protection
  shield, barrier, force field, ward
  grab, grapple, wrestle, clinch > hold, pin
  escape, break free, get out, get free, get loose, get away, break, slip out, break out
  flee, run away, retreat > morale, escape
  disarm, take away
  push, shove, knockback, knock back
  prone, knock down, trip
  crit, critical > natural 20
  fumble, botch, critical failure, crit fail, critical miss, natural 1
  fail, failure, miss
  succeed, success, pass
  check, test, roll
  opposed, contest, versus, vs, against
  tie, draw, same, equal
  difficulty, dc, target number, hard
  bonus, modifier, penalty
  reroll, roll again
  odds, chance, probability
  initiative, goes first, go first, acts first, attacks first, turn order > round
  turn, round, phase
  surprise, ambush, sneak attack, backstab
  wait, delay, hold action, ready, go later
  twice, second, extra, multiple, several, more than one, more than once, another, additional, two
  max, maximum, limit, cap, biggest, strongest, highest, most, ceiling
  over, past, beyond, above, exceed
  run out, ran out, out of, none left, empty, used up > zero
  dont have, lack, without, missing > no
  how many, number > maximum
  how long, duration, last > time
  how far, distance, range, reach
  how fast, speed, velocity
  move, movement, walk > speed
  run, sprint, dash
  fly, flight, hover
  jump, leap
  throw, toss, hurl
  fall, drop, plummet
  travel, journey, overland
  teleport, warp, blink
  sneak, stealth, hide, hidden, conceal, move silently > invisible
  spot, notice, perception, detect, sense, see, awareness > search
  dark, darkness > light, vision
  persuade, convince, persuasion, diplomacy, talk > charm
  lie, bluff, deceive, deception
  lock, lockpick > security, thieves
  spell, power, technique, ability > magic
  mana, energy, ki, spell points > power, spell slot
  sword, blade, saber, lightsaber > melee, weapon
  gun, pistol, rifle, firearm, blaster > weapon
  ammo, ammunition, arrow, bullet
  big, bigger, large, grow, giant > size
  small, smaller, tiny, shrink > size
  strong, stronger, strength
  fast, faster, quick > speed
  negative, below zero, minus
  zero, 0
  one, 1, 1s
  three, 3
  six, 6, 6s
  eight, 8, 8s
  twenty, 20, 20s`;

const SAME = 0.8;
const RELATED = 0.55;
const LONGEST = 4;

/** @typedef {{ words: string[], likelihood: number }} Synonym */

/** @param {string[]} words */
const keyOf = (words) => words.map(stemOf).join(" ");

/** @type {Map<string, Synonym[]>} */
const synonyms = new Map();
for (const line of LINES.trim().split("\n")) {
  const [same, related = []] = line.split(">").map((side) => side.split(",").map(wordsOf));
  for (const key of new Set(same.map(keyOf))) {
    const others = same.filter((words) => keyOf(words) !== key).map((words) => ({ words, likelihood: SAME }));
    const further = related.map((words) => ({ words, likelihood: RELATED }));
    synonyms.set(key, [...(synonyms.get(key) ?? []), ...others, ...further]);
  }
}

/** @param {string[]} words */
export const synonymsOf = (words) => synonyms.get(keyOf(words)) ?? [];

/**
 * Yield each run of the words that has synonyms.
 * @param {string[]} words
 */
export function* phrasesIn(words) {
  for (let count = LONGEST; count > 0; count--) {
    for (let start = 0; start + count <= words.length; start++) {
      const found = synonymsOf(words.slice(start, start + count));
      if (found.length) yield { start, count, synonyms: found };
    }
  }
}
