-- Run once by the PostgreSQL container of docker-compose.yml. The bot owns its database, and is no superuser.
\getenv password POSTGRES_PASSWORD
create role interlock login password :'password';
create database interlock owner interlock;
-- The bot knows that password, so the superuser is left with the container's own socket.
alter role postgres password null;
