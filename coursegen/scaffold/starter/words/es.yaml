# Model-translated, and not reviewed by a speaker.
site: Mis cursos
course: Mi primer curso
description: Dos lecciones breves para editar a tu gusto.
lessons:
  welcome:
    title: Bienvenida
    summary: Descubre cómo se escribe y se traduce una lección.
    quiz:
      - q: ¿Qué debe contener una traducción?
        options:
          - text: Una copia completa de la lección, con sus respuestas
            why: Las respuestas vienen de la lección original.
          - text: Solo las palabras
            why: Todo lo demás se hereda, así que una corrección en el original llega a todos los idiomas.
    markdown: |
      Esta página es un archivo Markdown de `courses/first-course/`. Ejecuta `coursegen serve --watch`, cambia esta frase y guarda, y la página se recargará.

      ## Tradúcela {#translate}

      Cada idioma tiene su propia carpeta. Mientras una lección no esté traducida, se muestra el original con un aviso.

      :::tip
      Ejecuta `coursegen check` para encontrar enlaces rotos y cuestionarios con errores antes de publicar.
      :::
  first-exercise:
    title: Un primer ejercicio
    summary: Ordena unos pasos y comprueba el orden.
    exercise:
      prompt: ¿Cómo crece un frijol? Ordena los pasos.
      hints:
        - La raíz sale antes que el tallo.
      itemText:
        seed: La semilla absorbe agua
        root: La raíz crece hacia abajo
        shoot: El tallo crece hacia arriba
        leaves: Se abren las primeras hojas
    markdown: |
      Una semilla de frijol necesita **agua**, **aire** y **calor** para germinar.

      Prueba el ejercicio siguiente y luego pon pasos de tu propia materia. Su archivo está en la misma carpeta que [la primera lección](welcome.md).
