// index.sqlite.gz and settings.json are what commit c4ac6fa wrote for these notes, in /home/ann/Notes, after
// `add`, `config ignore drafts/`, `mark` (roof.md vital, Recipes 0.1) and `index`, with the default model.
const DAYS = ['weeded the leeks', 'mended the gate', 'pruned the pear', 'turned the compost', 'sowed beans'];

export const RELEASED_FOLDER = '/home/ann/Notes';

export const RELEASED_NOTES = {
  'roof.md':
    '---\ntitle: Roof repairs\naliases: [slates]\ntags: [house]\ndate: 2024-03-04\nbuilder: Hale\n---\nHale replaced the cracked slates in March, and the attic has stayed dry.\n\n## Cost\n\nThe invoice came to 4,200 euros. See [[boiler]].\n',
  'boiler.txt': 'The boiler was serviced, and its thermocouple changed.\r\n',
  'Alien ★★★★.md': 'A slow and frightening film. ★★★★\n',
  'café.md': 'Le café près du port ferme le lundi. 東京の喫茶店も好きです。\n',
  'Recipes/bread.md': '# Bread\n\nLet the dough rise overnight in a cold kitchen.\n',
  'Recipes/soup.html': '<title>Soup</title><p>Simmer the lentils with cumin until they are soft.</p>',
  'journal.md': Array.from(
    { length: 24 },
    (_, i) => `## Day ${i + 1}\n\n${`On day ${i + 1} we ${DAYS[i % 5]} before the rain came. `.repeat(6)}\n`,
  ).join('\n'),
  'empty.md': '',
  'broken.docx': 'Not a document.',
  'photo.xyz': 'Of no known type.',
  'drafts/letter.md': 'An unsent letter about the walrus.\n',
};
