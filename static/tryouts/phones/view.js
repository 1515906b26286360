// Which division, day and screen the evaluator is on, and how far they have got there.

import { read, write } from "../storage.js";

const STAYS_FOR = 20 * 60_000;

const localDate = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

export class View {
  constructor(cards, evaluator) {
    this.cards = cards;
    this.key = `teamgen:view:${evaluator}`;
    this.chosen = read(this.key) ?? {};
    this.work = read(`${this.key}:work`);
    this.search = "";
  }

  choose(choices) {
    write(this.key, Object.assign(this.chosen, choices));
  }

  get division() {
    const { divisions } = this.cards.server;
    return divisions.find(({ id }) => id === this.chosen.division) ?? divisions[0];
  }

  // A copy kept overnight still names yesterday, and scoring that day again would replace its cards.
  get today() {
    const { days, today } = this.division;
    const named = days.find(({ id }) => id === today);
    return days.find(({ date }) => date === localDate() && date > named.date) ?? named;
  }

  // A day chosen by hand holds until the next one begins. Someone at work is not moved to a later session of one date.
  get day() {
    const [{ days }, { today }, { day, whenTodayWas }] = [this.division, this, this.chosen];
    const atWork = days.find(({ id, date }) => id === this.work?.day && date === today.date);
    if (atWork && (location.hash.startsWith(`#${atWork.id}-`) || Date.now() - this.work.at < STAYS_FOR)) return atWork;
    return (whenTodayWas === today.id && days.find(({ id }) => id === day)) || today;
  }

  // A session that has begun since the one on the screen.
  get laterSession() {
    const { division: { days }, today, day } = this;
    return day.date === today.date && days.indexOf(today) > days.indexOf(day) ? today : undefined;
  }

  noteWork(day = this.day.id) {
    this.work = { day, at: Date.now() };
    write(`${this.key}:work`, this.work);
  }

  chooseDay(day) {
    this.noteWork(day);
    this.choose({ day, whenTodayWas: this.today.id });
  }

  // The one that the evaluator has chosen to watch, if any.
  get group() {
    const { groups = [] } = this.day;
    return groups.length > 1 ? groups.find(({ id }) => id === this.chosen.group) : undefined;
  }

  get players() {
    const { day, group } = this;
    return group ? day.players.filter((player) => player.group === group.id) : day.players;
  }

  // The one that the evaluator is running down, if any.
  get criterion() {
    const { criteria } = this.division;
    return this.chosen.mode === "criterion" ? criteria.find(({ id }) => id === this.chosen.criterion) ?? criteria[0] : undefined;
  }

  // The open card is in the address, so that the phone's back gesture closes it.
  get player() {
    const { id, players } = this.day;
    return players.find((player) => location.hash === `#${id}-${player.id}`);
  }

  addressOf(player) {
    return `#${this.day.id}-${player.id}`;
  }

  criteriaFor(player) {
    return this.division.criteria.filter(({ id }) => !player.skip.includes(id));
  }

  // Counts a player's scores on all of their criteria, or on just one.
  tally(only) {
    const day = this.day.id;
    return (player) => {
      const criteria = only ? [only] : this.criteriaFor(player);
      const given = criteria.filter(({ id }) => this.cards.get({ day, player: player.id, criterion: id }) !== null).length;
      return { given, wanted: criteria.length, isDone: given > 0 && given === criteria.length };
    };
  }
}
