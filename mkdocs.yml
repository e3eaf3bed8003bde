site_name: Tableside
site_description: Rules you can search, roll and calculate, on a phone in the middle of a fight.

theme:
  name: material

# The books go in after the first entry.
nav:
  - Home: index.md
  - Manual:
      - manual/index.md
      - manual/playing.md
      - manual/search.md
      - manual/characters.md
      - manual/taking-actions.md
      - manual/offline.md
      - manual/hosting.md
      - manual/commands.md
      - manual/house-rules.md
      - manual/secrets.md
      - manual/importing.md
      - manual/folders.md
      - manual/tutorial.md
      - manual/projects.md
      - manual/look.md
      - manual/pages.md
      - manual/dice.md
      - manual/formulas.md
      - manual/generators.md
      - manual/tables.md
      - manual/bestiary.md
      - manual/calculators.md
      - manual/sheets.md
      - manual/actions.md
      - manual/contributing.md
      - manual/runtime.md
      - manual/saved-files.md
      - manual/performance.md
      - manual/credits.md

# For the manual. The books are read by markdown-it.
markdown_extensions:
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - tableside:
      books:
        - id: dbzx
          title: Dragonball ZX
          summary: Christian Conkle's expansion, with ki powers, grabs, throws and slams.
          colour: "#c2410c"
          module: [rules_core.dbzx, calculators.dbzx]
          featured: [dbzx.xp, dbzx.damage, dbzx.energy-blast, dbzx.throw]
        - id: house
          title: Dragonball house rules
          summary: A rival take on the same game, with gravity training and energy duels.
          colour: "#7e22ce"
          module: [rules_core.house, calculators.house]
          featured: [house.xp, house.deflect, house.duel]
        - id: zenfar
          title: Zenfar
          summary: Glen Martin's percentile game of Flux, Essence, sabers and fields.
          colour: "#0f766e"
          module: [rules_core.zenfar, calculators.zenfar]
          featured: [zenfar.attack, zenfar.check, zenfar.stance]
        - id: megaman
          title: Megaman.EXE
          summary: MechaRed's net battles, fought by Navi and Operator with pools of d8.
          colour: "#1d4ed8"
          module: [rules_core.megaman, calculators.megaman]
          featured: [megaman.pool, megaman.attack, megaman.initiative]
