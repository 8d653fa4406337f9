# Model-translated, and not reviewed by a speaker.
site: Mes cours
course: Mon premier cours
description: Deux courtes leçons à modifier à votre guise.
lessons:
  welcome:
    title: Bienvenue
    summary: Découvrez comment une leçon s’écrit et se traduit.
    quiz:
      - q: Que doit contenir une traduction ?
        options:
          - text: Une copie complète de la leçon, avec ses réponses
            why: Les réponses viennent de la leçon d’origine.
          - text: Seulement les mots
            why: Tout le reste est hérité, si bien qu’une correction de l’original profite à toutes les langues.
    markdown: |
      Cette page est un fichier Markdown de `courses/first-course/`. Lancez `coursegen serve --watch`, modifiez cette phrase et enregistrez, et la page se recharge.

      ## Traduisez-la {#translate}

      Chaque langue a son propre dossier. Tant qu’une leçon n’est pas traduite, l’original s’affiche avec un avis.

      :::tip
      Lancez `coursegen check` pour repérer les liens cassés et les quiz erronés avant de publier.
      :::
  first-exercise:
    title: Un premier exercice
    summary: Mettez des étapes dans l’ordre et faites-les vérifier.
    exercise:
      prompt: Comment pousse un haricot ? Mettez les étapes dans l’ordre.
      hints:
        - La racine sort avant la tige.
      itemText:
        seed: La graine absorbe de l’eau
        root: La racine pousse vers le bas
        shoot: La tige pousse vers le haut
        leaves: Les premières feuilles s’ouvrent
    markdown: |
      Pour germer, une graine de haricot a besoin d’**eau**, d’**air** et de **chaleur**.

      Essayez l’exercice ci-dessous, puis mettez-y des étapes de votre matière. Son fichier est dans le même dossier que [la première leçon](welcome.md).
