import typer

from ontogen.cli.arguments import Lang


def setup(lang: Lang = None) -> None:
    """Fetch the models ahead of the first build, and print their folder."""
    from ontogen.language.downloads import model_folder, models_folder
    from ontogen.language.encoder import ENCODER_MODELS, ENCODER_OF
    from ontogen.language.parser import PARSER_MODELS

    for language in [lang] if lang else PARSER_MODELS:
        model_folder(PARSER_MODELS[language])
        model_folder(ENCODER_MODELS[ENCODER_OF[language]])
    typer.echo(models_folder())
