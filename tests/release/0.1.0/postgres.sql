--
-- PostgreSQL database dump
--

-- Dumped from database version 15.20 (Debian 15.20-0+deb12u1)
-- Dumped by pg_dump version 15.20 (Debian 15.20-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: accounts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.accounts (
    id bigint NOT NULL,
    name text NOT NULL,
    name_key text NOT NULL,
    kind text NOT NULL,
    password_hash text,
    admin boolean NOT NULL,
    muted boolean NOT NULL,
    banned boolean NOT NULL,
    seen_at double precision NOT NULL,
    token_hash text,
    previous_token_hash text,
    ticket_hash text,
    ticket_expires_at double precision
);


--
-- Name: alembic_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: bulletins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.bulletins (
    id bigint NOT NULL,
    kind text NOT NULL,
    fields text NOT NULL,
    posted_at double precision NOT NULL
);


--
-- Name: characters; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.characters (
    id bigint NOT NULL,
    gold bigint NOT NULL,
    xp bigint NOT NULL,
    variables text NOT NULL,
    zone text,
    x integer,
    y integer,
    hp bigint,
    mana bigint,
    located_at double precision NOT NULL
);


--
-- Name: counters; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.counters (
    name text NOT NULL,
    value bigint NOT NULL
);


--
-- Name: items; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.items (
    uid bigint NOT NULL,
    kind text NOT NULL,
    holder bigint,
    equipped boolean NOT NULL,
    zone text,
    x integer,
    y integer,
    CONSTRAINT ck_items_one_place CHECK (((holder IS NULL) <> (zone IS NULL)))
);


--
-- Name: leases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.leases (
    zone text NOT NULL,
    process bigint NOT NULL,
    epoch bigint NOT NULL,
    population integer NOT NULL
);


--
-- Name: processes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.processes (
    id bigint NOT NULL,
    address text NOT NULL,
    content_hash text NOT NULL,
    session_name text NOT NULL,
    is_full boolean NOT NULL,
    renewed_at double precision NOT NULL,
    steady_since double precision NOT NULL,
    last_commit bigint NOT NULL
);


--
-- Name: totals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.totals (
    zone text NOT NULL,
    kind text NOT NULL,
    created bigint NOT NULL,
    destroyed bigint NOT NULL
);


--
-- Name: world; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.world (
    id text NOT NULL
);


--
-- Data for Name: accounts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.accounts VALUES (2, '홍길동', '홍길동', 'registered', '$argon2id$v=19$m=19456,t=2,p=1$VpAq96Ul+WNMAVhifpo8iw$9nBl5YMLHNhe1wfvS+iEVEau/qdFUZPdZhz8VaA4Ezc', false, false, false, 1798705765.2883413, '6c2c6d03b98bd0f88dcfea9b352e03557a26a38bd942c6f9e2d235b566673175', NULL, NULL, NULL);
INSERT INTO public.accounts VALUES (5, 'Wanderer', 'wanderer', 'guest', NULL, false, false, false, 1798705767.4104848, '2a19be782f9c9ddffc0610c88a8ca25aa2753c1e44a4fcdfe79e10c7193cf0e8', NULL, NULL, NULL);
INSERT INTO public.accounts VALUES (1, 'Ada', 'ada', 'registered', '$argon2id$v=19$m=19456,t=2,p=1$SbKF2lK5zkILRE+MwUOMwA$XN1ATKoaMexc7PirS2t/51tzfPUYLmoCds6QBgPaKx0', true, false, false, 1798705764.595735, 'cd9a15c67a12d2cc82c2d21731492855a7aa89cd9fe529161e2a4ecfe8b21578', NULL, NULL, NULL);
INSERT INTO public.accounts VALUES (4, 'Banned', 'banned', 'registered', '$argon2id$v=19$m=19456,t=2,p=1$dBf5dPWJhtmYT7az0YRGvA$xsisIAcWcTfTanLoBXI2fzjUSOVe+rHN+y1WWGXq87c', false, false, true, 1798705766.6834648, '9a1890ca88b20f3019e387b3d130012bf59ea18d9dc856464c6ec8ae81287fb8', NULL, NULL, NULL);
INSERT INTO public.accounts VALUES (3, 'Muted', 'muted', 'registered', '$argon2id$v=19$m=19456,t=2,p=1$ci0AOtRfcZL9XqP7Bf6KDA$i230ws1TAkEn2r+RO7LnPhCUhp81j13JABIQI1Qq8uE', false, true, false, 1798705765.9837046, 'fa9ea283851cc6d27a2817200f328058207b54f4dc3a339facd1cbd0767a1029', NULL, NULL, NULL);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.alembic_version VALUES ('0001');


--
-- Data for Name: bulletins; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.bulletins VALUES (1, 'account', '{"id": 1, "change": "role"}', 1798705768.769973);
INSERT INTO public.bulletins VALUES (2, 'account', '{"id": 4, "change": "banned"}', 1798705769.455371);
INSERT INTO public.bulletins VALUES (3, 'account', '{"id": 3, "change": "muted"}', 1798705770.575968);


--
-- Data for Name: characters; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.characters VALUES (4, 106, 10, '{"kit": true, "motto": "Banned, \uc6a9\uac10\ud558\uac8c", "goal:cave": "Find the hermit", "goal:village": "\ub9c8\uc744\uc5d0 \uac00\uae30"}', 'town', 4, 3, 100, 30, 1798705769.5095284);
INSERT INTO public.characters VALUES (3, 105, 10, '{"kit": true, "motto": "Muted, \uc6a9\uac10\ud558\uac8c", "goal:cave": "Find the hermit", "goal:village": "\ub9c8\uc744\uc5d0 \uac00\uae30"}', 'town', 3, 3, 100, 30, 1798705783.6596358);
INSERT INTO public.characters VALUES (5, 108, 10, '{"kit": true, "motto": "Wanderer, \uc6a9\uac10\ud558\uac8c", "goal:cave": "Find the hermit", "goal:village": "\ub9c8\uc744\uc5d0 \uac00\uae30"}', '마을', 4, 3, 100, 30, 1798705783.6596358);
INSERT INTO public.characters VALUES (2, 103, 10, '{"kit": true, "motto": "\ud64d\uae38\ub3d9, \uc6a9\uac10\ud558\uac8c", "goal:cave": "Find the hermit", "goal:village": "\ub9c8\uc744\uc5d0 \uac00\uae30"}', 'cave', 2, 3, 100, 30, 1798705783.6596358);
INSERT INTO public.characters VALUES (1, 112, 55, '{"kit": true, "motto": "Ada, \uc6a9\uac10\ud558\uac8c", "goal:cave": "Return to the hermit", "goal:village": "\ub9c8\uc744\uc5d0 \uac00\uae30", "asked": true, "skill:frostbolt": 2, "spiders": 1}', 'cave', 10, 1, 106, 33, 1798705783.6596358);


--
-- Data for Name: counters; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.counters VALUES ('epoch', 7);
INSERT INTO public.counters VALUES ('account', 5);
INSERT INTO public.counters VALUES ('bulletin', 3);


--
-- Data for Name: items; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.items VALUES (25769803778, 'dagger', 1, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803780, 'potion', 1, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803781, 'potion', 1, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803782, '부적', 1, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803785, 'leather_armour', 2, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803786, 'potion', 2, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803787, 'potion', 2, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803788, '부적', 2, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803789, 'sword', 3, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803790, 'dagger', 3, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803791, 'leather_armour', 3, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803792, 'potion', 3, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803793, 'potion', 3, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803794, '부적', 3, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803795, 'sword', 4, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803796, 'dagger', 4, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803797, 'leather_armour', 4, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803798, 'potion', 4, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803799, 'potion', 4, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803800, '부적', 4, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803801, 'sword', 5, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803802, 'dagger', 5, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803804, 'potion', 5, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803805, 'potion', 5, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803777, 'sword', 1, true, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803779, 'leather_armour', 1, true, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803784, 'dagger', 2, true, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803803, 'leather_armour', 5, true, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803806, '부적', NULL, false, '마을', 5, 1);
INSERT INTO public.items VALUES (21474836481, 'key', 1, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (21474836482, 'pelt', 1, false, NULL, NULL, NULL);
INSERT INTO public.items VALUES (25769803783, 'sword', NULL, false, 'cave', 4, 3);


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: processes; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: totals; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.totals VALUES ('town', '', 525, 0);
INSERT INTO public.totals VALUES ('town', 'dagger', 5, 0);
INSERT INTO public.totals VALUES ('town', 'leather_armour', 5, 0);
INSERT INTO public.totals VALUES ('town', 'potion', 10, 0);
INSERT INTO public.totals VALUES ('town', 'sword', 5, 0);
INSERT INTO public.totals VALUES ('town', '부적', 5, 0);
INSERT INTO public.totals VALUES ('cave', 'key', 1, 0);
INSERT INTO public.totals VALUES ('cave', 'pelt', 1, 0);
INSERT INTO public.totals VALUES ('cave', '', 9, 0);


--
-- Data for Name: world; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.world VALUES ('saved-game');


--
-- Name: alembic_version alembic_version_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkey PRIMARY KEY (version_num);


--
-- Name: accounts pk_accounts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT pk_accounts PRIMARY KEY (id);


--
-- Name: bulletins pk_bulletins; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bulletins
    ADD CONSTRAINT pk_bulletins PRIMARY KEY (id);


--
-- Name: characters pk_characters; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.characters
    ADD CONSTRAINT pk_characters PRIMARY KEY (id);


--
-- Name: counters pk_counters; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.counters
    ADD CONSTRAINT pk_counters PRIMARY KEY (name);


--
-- Name: items pk_items; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.items
    ADD CONSTRAINT pk_items PRIMARY KEY (uid);


--
-- Name: leases pk_leases; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT pk_leases PRIMARY KEY (zone);


--
-- Name: processes pk_processes; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.processes
    ADD CONSTRAINT pk_processes PRIMARY KEY (id);


--
-- Name: totals pk_totals; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.totals
    ADD CONSTRAINT pk_totals PRIMARY KEY (zone, kind);


--
-- Name: world pk_world; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.world
    ADD CONSTRAINT pk_world PRIMARY KEY (id);


--
-- Name: accounts uq_accounts_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT uq_accounts_name_key UNIQUE (name_key);


--
-- Name: accounts uq_accounts_previous_token_hash; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT uq_accounts_previous_token_hash UNIQUE (previous_token_hash);


--
-- Name: accounts uq_accounts_ticket_hash; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT uq_accounts_ticket_hash UNIQUE (ticket_hash);


--
-- Name: accounts uq_accounts_token_hash; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT uq_accounts_token_hash UNIQUE (token_hash);


--
-- Name: ix_items_holder; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_items_holder ON public.items USING btree (holder);


--
-- Name: ix_items_zone; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_items_zone ON public.items USING btree (zone);


--
-- Name: characters fk_characters_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.characters
    ADD CONSTRAINT fk_characters_id FOREIGN KEY (id) REFERENCES public.accounts(id);


--
-- Name: items fk_items_holder; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.items
    ADD CONSTRAINT fk_items_holder FOREIGN KEY (holder) REFERENCES public.characters(id);


--
-- PostgreSQL database dump complete
--

