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
          - text: Une copie complète de la leçon, avec les réponses et le code
            why: Les réponses, les vérifications et le code de l’exercice viennent de la leçon d’origine.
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
    summary: Exécutez du Python dans le navigateur et faites vérifier votre code.
    exercise:
      prompt: Modifiez `double` pour qu’elle renvoie le double de son argument.
      hints:
        - En Python, on multiplie avec `*`.
      checkLabels:
        positive: Elle double un nombre positif
        negative: Elle double un nombre négatif
    markdown: |
      Un bloc de code marqué `run` peut s’exécuter dans le navigateur.

      ```python run
      for number in range(1, 4):
          print(number, number * number)
      ```

      L’exercice ci-dessous y est aussi vérifié. Son fichier est dans le même dossier que [la première leçon](welcome.md).
