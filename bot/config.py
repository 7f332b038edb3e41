"""Settings, read once from the environment and `.env`."""

from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


def _default_database() -> str:
    return f"sqlite+aiosqlite:///{user_data_path('caltrop') / 'caltrop.sqlite3'}"


def with_driver(url: str) -> str:
    """Hosting services hand out `postgres://` addresses, which name no driver."""
    scheme, separator, rest = url.strip().partition("://")
    scheme = _DRIVERS.get(scheme, scheme)
    if scheme not in _DRIVERS.values():
        raise ValueError("it must start with sqlite+aiosqlite:/// or postgresql+asyncpg://")
    return scheme + separator + rest


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CALTROP_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="discord_token")
    database_url: str = Field(default_factory=_default_database, repr=False)
    commands_per_minute: int = Field(default=120, ge=0)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None

    @field_validator("database_url")
    @classmethod
    def _name_the_driver(cls, url: str) -> str:
        return with_driver(url)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_ids(cls, ids: object) -> object:
        return ids.strip("[]").replace(",", " ").split() if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if not all(0 <= id < (self.shard_count or 0) for id in self.shard_ids or ()):
            raise ValueError("CALTROP_SHARD_IDS must each be below CALTROP_SHARD_COUNT")
        return self
