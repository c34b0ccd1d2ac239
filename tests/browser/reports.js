// Invented reports of invented events, in any number.

const THINGS = `chairs bedding saucepans photographs bicycles seedlings crockery ledgers boots toys clocks lamps rugs
  harnesses ladders barrels hives looms mirrors baskets spades blankets letters radios kettles stools fiddles jars
  coats maps sacks saddles buckets candles shutters benches crates quilts rakes skis`.split(/\s+/);
const FINDERS = ["Neighbours", "Volunteers", "Farmers", "Foresters", "Relatives", "Shopkeepers", "Villagers"];
const VERBS = ["salvaged", "stacked", "rinsed", "gathered", "sorted", "dried", "carted off", "dug out"];

/** The same sequence of choices for the same seed. */
function chooser(seed) {
  let state = seed * 2654435761 + 1;
  return (list) => list[(state = (state * 48271) % 2147483647) % list.length];
}

/** Reports of one landslide over a day and a half. The toll rises, the wounded are disputed, and some are late. */
export function landslide(count) {
  return Array.from({ length: count }, (_, n) => {
    const pick = chooser(n + 1);
    const hour = Math.floor((n * 36) / count);
    const dead = n % 9 === 8 ? 6 : [6, 11, 17, 23][Math.floor(hour / 9)];
    const colour = () => `${pick(FINDERS)} ${pick(VERBS)} ${Array.from({ length: 8 }, () => pick(THINGS)).join(", ")}.`;
    const hurt = "Police said 30 people were injured. A hospital spokesman said 52 people were injured.";
    return {
      id: `report-${n + 1}`,
      outlet: `Example Outlet ${n + 1}`,
      published: new Date(Date.UTC(2024, 4, 2, 6 + hour, n % 60)).toISOString().replace(".000", ""),
      text: [
        `At least ${dead} people were killed when a landslide struck in Aldmere on Thursday, officials said.`,
        ...Array.from({ length: 14 }, colour),
        `${hurt} The slide destroyed 40 houses.`,
        ...Array.from({ length: 6 }, colour),
      ].join("\n\n"),
    };
  });
}

/** Three small events that have nothing to do with the landslide, the last with no toll. */
export const others = [
  { id: "ferry", published: "2024-01-09", title: "Ferry sinks off Kestrel Island", text: "A ferry sank off Kestrel Island on Monday. The coast guard said 104 passengers drowned." },
  { id: "mine", published: "2024-08-20", title: "Gas blast at Córvena pit", text: "Nine miners were killed by a gas explosion at a coal pit in Córvena on Monday, the union said." },
  { id: "barn", published: "2024-10-01", title: "Barn burns at Withy Cross", text: "Lightning set a hay barn alight at Withy Cross. Its owner plans to rebuild." },
];

/** Invented events in real places, so that they can be mapped. No two have the same toll. */
export const worldwide = [
  ["2023-11-07", "Two people were shot dead at a bowling alley in Dayton on Monday, the sheriff said."],
  ["2024-02-06", "Three climbers were killed by an avalanche near Innsbruck, Austria, on Monday."],
  ["2024-02-20", "A warehouse fire killed four workers in Durban, South Africa, on Monday."],
  ["2024-03-12", "Floods killed five farmers in Battambang, Cambodia, on Monday."],
  ["2024-04-09", "A freight train derailed in Wagga Wagga, Australia, on Monday, killing six people."],
  ["2024-06-11", "A tornado killed seven campers near Saskatoon, Canada, on Monday."],
  ["2024-07-16", "Eight fishermen drowned when their boat capsized off Dakar, Senegal, on Monday."],
  ["2024-09-10", "A bomb killed nine people in Almaty, Kazakhstan, on Monday. The Harbour Front claimed responsibility."],
  ["2024-10-08", "An earthquake killed 11 people in Arequipa, Peru, on Monday."],
  ["2024-12-17", "Twelve passengers died when a bus crashed in Cusco, Peru, on Monday."],
].map(([published, text], n) => ({ id: `event-${n}`, published, text }));
